import os

import lit.formats

config.name = "gcn-emu"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
config.test_exec_root = lit_config.params.get("output", os.path.dirname(__file__))
config.substitutions.append(("%llc", lit_config.params.get("llc", "llc")))
