"""The app as plain files for any web host, with Python in a Web Worker. See docs/site.md."""
