import pytest

from kernelbind import dnnl
from kernelbind.errors import NotAvailableError
from support import machine


@pytest.fixture(autouse=True)
def library():
    try:
        return dnnl.version()
    except NotAvailableError:
        machine.missing("oneDNN")
