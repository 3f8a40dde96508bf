def check_index(index: int) -> None:
    if index > 3:
        raise ValueError("index is past the last of the four jars")
