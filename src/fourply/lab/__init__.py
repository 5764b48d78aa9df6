"""The lab: a local web server, and the page that draws its answers."""
