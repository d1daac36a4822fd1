"""What every picture draws with: figures, legends, text and arrows."""
