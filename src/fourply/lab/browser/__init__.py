"""The service's transport in the site, where it runs under Pyodide in a Web Worker.

`static/js/site/` is the other half. Nothing here imports Pyodide, so it is tested like any code.
"""
