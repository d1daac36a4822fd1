"""How things show themselves without matplotlib: the theme, shapes, names and thumbnails."""
