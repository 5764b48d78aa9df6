"""Boards, trees and features as text and SVG. Nothing here prints."""
