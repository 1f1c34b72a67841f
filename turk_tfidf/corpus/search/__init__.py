"""Search: a query is parsed, its operators choose the documents, and its words rank them."""
