"""A module for each area, whose blueprint `routes` the app registers. A function for each page."""
