from kernelbind import loomc

sequence = loomc.ByteSequence(b"loom")
assert sequence.length() == 4
