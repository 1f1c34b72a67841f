"""One writer a format. Workers encode rows into parts, and one process joins the parts."""
