"""Reading macOS binaries on any system."""

import hashlib
import struct
from pathlib import Path

import lief

from packager.project import Unfit

FAT, THIN = b"\xca\xfe\xba\xbe", b"\xcf\xfa\xed\xfe"
_PROCESSORS = {"x86_64": 0x01000007, "arm64": 0x0100000C}
_CODE_DIRECTORY = 0xFADE0C02
_HASHES = {1: "sha1", 2: "sha256"}


def thinned(path: Path, processor: str) -> bytes:
    """One processor's half, byte for byte, since each half has its own signature."""
    data = path.read_bytes()
    halves = [data]
    if data.startswith(FAT):
        count = int.from_bytes(data[4:8])
        table = struct.iter_unpack(">5I", data[8 : 8 + 20 * count])
        halves = [data[offset : offset + size] for _, _, offset, size, _ in table]
    for half in halves:
        if half.startswith(THIN + struct.pack("<I", _PROCESSORS[processor])):
            return half
    raise Unfit(f"{path.name} has no code for {processor}")


def parsed(data: bytes) -> lief.MachO.Binary:
    binary = lief.parse(data)
    assert isinstance(binary, lief.MachO.Binary)
    return binary


def oldest_macos(binary: lief.MachO.Binary) -> tuple[int, ...]:
    if binary.build_version:
        return tuple(binary.build_version.minos)[:2]
    assert binary.version_min
    return tuple(binary.version_min.version)[:2]


def is_sealed(data: bytes, signature: bytes) -> bool:
    """Whether every page has the hash that is in the signature. Apple silicon kills a program otherwise."""
    count = int.from_bytes(signature[8:12])
    blobs = [signature[offset:] for _, offset in struct.iter_unpack(">2I", signature[12 : 12 + 8 * count])]
    directories = [blob for blob in blobs if int.from_bytes(blob[:4]) == _CODE_DIRECTORY]
    return bool(directories) and all(_matches(data, each) for each in directories)


def _matches(data: bytes, directory: bytes) -> bool:
    start, _, _, pages, limit, size, kind, _, power = struct.unpack_from(">5I4B", directory, 16)
    page = 1 << power
    hashes = (hashlib.new(_HASHES[kind], data[at : min(at + page, limit)]) for at in range(0, limit, page))
    return b"".join(each.digest()[:size] for each in hashes) == directory[start : start + pages * size]
