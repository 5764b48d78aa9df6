"""The lab as a static site, which runs in the browser with nothing installed.

building.py       the site and its manifest, from all of the below
downloads.py      Pyodide, wheels and the editor, at the versions in package.json and wheels.toml
parts.py          the Python that the page unpacks, in parts
bytecode.py       compiling it with Pyodide's own Python, through compile.mjs
editor_bundle.py  editor.js and CodeMirror as one module, through bundle.mjs
assignment.py     the public part of a kit
licences.py       everyone's licences
page.py           index.html
folders.py        folders named after their content, and putting a site in place
"""
