"""An event's results as text: CSV for a spreadsheet, and one HTML page for people."""

from fourply.arena.tournaments.reports.spreadsheet import games_csv, standings_csv
from fourply.arena.tournaments.reports.web_page import html_report

__all__ = ["games_csv", "html_report", "standings_csv"]
