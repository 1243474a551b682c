"""The functions of `gc` that show something in a notebook. Each makes a screen and gives it a host."""

import lazy_loader

__getattr__, *_ = lazy_loader.attach(__name__, ["atlas"])  # Which is `gc.atlas`.
