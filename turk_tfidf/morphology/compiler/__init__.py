"""From zeyrek's grammar and the learned weights to the tables that words are read with.

This is the only code that imports zeyrek: at build time, and for a user's own dictionary entries.
zeyrek has a good grammar in a faulty runtime. We take its dictionaries and its suffix graph, from
the installed package, and run neither its loader nor its analyzer.
"""
