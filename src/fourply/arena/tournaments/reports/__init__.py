"""An event's results as text: CSV for a spreadsheet, and one HTML page for people."""
