"""Fill a cache of corpora from local copies, with no network: python tests/fill_cache.py CACHE [COPIES]

COPIES has a folder for each corpus, and its files may be gzipped. Set FOURFOLD_DATA to CACHE afterwards.
"""

import gzip
import hashlib
import sys
from pathlib import Path

from fourfold_data import corpus_files

COPIES = Path(__file__).resolve().parents[2] / "shared" / "data"


def fill(cache, copies=COPIES):
    """Copy each file whose checksum is right, and return the names of the others."""
    missing = []
    for entry in corpus_files():
        found = (p for end in ("", ".gz") for p in copies.glob(f"{entry.corpus}*/**/{entry.file}{end}"))
        contents = (gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes() for p in found)
        content = next((data for data in contents if hashlib.sha256(data).hexdigest() == entry.sha256), None)
        if content is None:
            missing.append(f"{entry.corpus}/{entry.file}")
        else:
            (cache / entry.corpus).mkdir(parents=True, exist_ok=True)
            (cache / entry.corpus / entry.file).write_bytes(content)
    return missing


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    if missing := fill(*map(Path, sys.argv[1:])):
        sys.exit(f"No good copy of: {', '.join(missing)}")
