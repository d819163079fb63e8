"""The state graph as a picture or a graph file."""
