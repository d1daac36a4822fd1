"""The widget in which a level is painted. Its scripts are with the explorer's."""
