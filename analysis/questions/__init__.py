"""What can be asked of one state graph."""
