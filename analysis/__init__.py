"""Questions to ask of a state graph. The pictures are in ``analysis.plot``."""

import lazy_loader

from graphs import __version__ as __version__

# __init__.pyi has the public names. Each is imported on first use, so the command starts fast.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("plot")  # An attribute, but `import *` should not load matplotlib.
