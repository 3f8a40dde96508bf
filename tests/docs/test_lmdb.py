"""The LMDB example as written, and then misused, on the real library."""

import subprocess

import pytest

from support import guides, machine

MISUSE = """
    import threading, mdb, pytest
    from kernelbind.errors import ClosedError, InUseError

    env = mdb.Environment()
    with pytest.raises(ValueError, match="not open yet"):
        env.begin()
    env.open("misuse.mdb", flags=mdb.OpenFlags.NOSUBDIR | mdb.OpenFlags.NOTLS)
    NEXT, large = mdb.CursorOp.NEXT, bytes(range(256)) * 40

    for end in mdb.Transaction.commit, mdb.Transaction.abort, mdb.Transaction.close:
        for flags in 0, mdb.BeginFlags.RDONLY:
            txn = env.begin(flags=flags)
            cursor = txn.cursor(db := txn.database())
            end(txn)
            for use in lambda: cursor.get(NEXT), lambda: txn.get(db, b"k"), txn.commit, txn.abort:
                with pytest.raises(ClosedError):
                    use()

    # The traceback stays, and the next writer would wait for ever if that held the transaction.
    with pytest.raises(mdb.BadValsizeError) as failure, env.begin() as txn:
        cursor = txn.cursor(db)
        txn.put(db, b"lost", b"1")
        txn.put(db, b"", b"1")
    with env.begin() as txn:
        assert txn.get(db, b"lost") is None
        with pytest.raises(ValueError, match="no PutFlags"):
            txn.put(db, b"k", b"v", flags=mdb.raw.lib.MDB_MULTIPLE)
        nested = env.begin(parent=txn)
        nested.put(db, b"k\\0", large), nested.put(db, b"empty", b"")
        with pytest.raises(InUseError):
            txn.commit()
        nested.commit()
        txn.commit()

    with env.begin() as txn:
        cursor = txn.cursor(db)
        while cursor.get(NEXT):
            cursor.delete()
        assert txn.get(db, b"empty") is None

    # Each thread reads a value while the other replaces it.
    def churn(byte):
        for _ in range(200):
            txn.put(db, b"shared", bytes([byte]) * 3000)
            assert len(set(txn.cursor(db).seek(b"shared")[1])) == 1

    with env.begin() as txn:
        other = threading.Thread(target=churn, args=[1])
        other.start(), churn(2), other.join()

    txn = env.begin(flags=mdb.BeginFlags.RDONLY)
    env.close()
    read = txn.get(db, b"k\\0"), txn.get(db, b"empty"), txn.cursor(db).seek(b"f")
    assert txn.cursor(db).seek(b"z") is None
    txn.close()
    assert "misuse.mdb" not in open("/proc/self/maps").read()
    assert read == (large, b"", (b"k\\0", large))
"""


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("lmdb"), machine.driver_file("lmdb")
    library = {"KERNELBIND_MDB_LIBRARY": home / "lib/liblmdb.so"}
    return folder, library, guides.follow("lmdb.md", folder, home / "include", **library)


def test_the_example_as_written(example):
    folder, _, printed = example
    assert "; 0 do not." in printed and "Key/data pair already exists" in printed
    assert printed.splitlines()[-6:] == [
        "b'2 kg' None",
        "b'oil' b'1 l'",
        "b'rice' b'2 kg'",
        "b'salt' b'500 g'",
        "(b'rice', b'2 kg')",
        "True",
    ]
    # LMDB's own tool finds what was committed, and nothing of what was aborted.
    dump = [machine.driver_file("lmdb/bin/mdb_dump"), "-n", "-p", folder / "pantry.mdb"]
    dumped = subprocess.run(dump, capture_output=True, text=True, check=True).stdout
    assert "HEADER=END\n oil\n 1 l\n rice\n 2 kg\n salt\n 500 g\nDATA=END" in dumped


@pytest.mark.parametrize("native", ["1", "0"], ids=["runner", "cffi"])
def test_nothing_is_used_after_its_end(example, tmp_path, native):
    folder, library, _ = example
    given = {"PYTHONPATH": folder / "generated", "KERNELBIND_NATIVE": native, **library}
    machine.run_python(MISUSE, cwd=tmp_path, timeout=30, **given)
