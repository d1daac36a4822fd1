"""How things show themselves without matplotlib: the theme, shapes, thumbnails and progress."""
