"""Reading a state graph as it now is, and finding paths in it with networkx."""
