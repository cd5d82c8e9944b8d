from importlib.metadata import version

VERSION = version("pyramid-arena")
