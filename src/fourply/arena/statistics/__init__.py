"""What results show: a match's Elo interval and sequential test, and a tournament's ratings."""
