def locate(pointer):
    return "the only driver"


def load(scope, symbol):
    import pantry

    return getattr(pantry.raw.lib, symbol.name)


def room_of(shelf):
    return shelf.room_address()
