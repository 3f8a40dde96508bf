from collections import OrderedDict

from kernelbind.runtime.tracker import oldest


def test_the_oldest_is_found_although_another_thread_ends_one_meanwhile():
    class Raced(OrderedDict):
        def __iter__(self):
            iterator = super().__iter__()
            self.pop("done", None)
            return iterator

    assert oldest(Raced(done=None, running=None)) == "running"
    assert oldest(Raced(done=None)) is None
