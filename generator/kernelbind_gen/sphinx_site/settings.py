"""The values that a ``conf.py`` imports to get kernelbind's site."""

extensions = ["kernelbind_gen.sphinx_site"]
html_theme = "furo"
html_show_copyright = False
html_copy_source = False
add_module_names = False
toc_object_entries_show_parents = "hide"
python_maximum_signature_line_length = 90
autodoc_member_order = "bysource"
