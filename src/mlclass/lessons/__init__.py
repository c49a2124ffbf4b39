"""What a driver is given to load data, report numbers and draw figures with."""
