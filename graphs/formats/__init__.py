"""Text in and out, a module a format, and exports of graphs."""
