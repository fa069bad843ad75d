"""Embeddings: what a pretrained network's last layer makes of a text, a recording or an image."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from fourfold import Floats, InputError, in_threads, remark
from fourfold_data import read_sound
from fourfold_deep.cache import keep, key_of, recall
from fourfold_deep.hub import ModelFiles, load_network, load_preprocessor
from fourfold_deep.libraries import library, repeatable

TEXT, SOUND, IMAGE = "text", "sound", "image"
PREPROCESSORS = {TEXT: "AutoTokenizer", SOUND: "AutoFeatureExtractor", IMAGE: "AutoImageProcessor"}
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")  # to read some others, Pillow starts a program
MOST_ELONGATED = 100  # an image's longer side, over its shorter
LONGEST_SOUND = 30  # seconds; the rest is not heard
AT_ONCE = 32
MANY = 200  # items, which take long enough to mention


def embed(items: Sequence[Any], kind: str, model: ModelFiles, tokens: int, threads: int) -> Floats:
    """A row of length 1 for each text or `DataFile`. Each is embedded once, and then found in the cache."""
    keys = [key_of(model.revision, kind, (item, tokens) if kind == TEXT else item.sha256) for item in items]
    distinct = dict(zip(keys, items, strict=True))
    known = {key: found for key in distinct if (found := recall(key))}
    if len(new := [key for key in distinct if key not in known]) > MANY:
        remark(f"Embedding {len(new):,} items with {model.name}. Later runs will find them in the cache.")
    for some in (new[start : start + AT_ONCE] for start in range(0, len(new), AT_ONCE)):
        network, preprocessor = load_network(model), load_preprocessor(model, PREPROCESSORS[kind])
        with repeatable():
            inputs = [_input(distinct[key], kind, preprocessor, tokens) for key in some]
            parts = in_threads(partial(_embeddings, network, inputs), len(inputs), threads)
        for key, embedding in zip(some, np.concatenate(parts), strict=True):
            known[key] = embedding.tobytes()
            keep(key, known[key])
    return np.array([np.frombuffer(known[key], np.float32) for key in keys], np.float64)


def _input(item: Any, kind: str, preprocessor: Any, tokens: int) -> Any:
    if kind == TEXT:
        most = min(tokens, preprocessor.model_max_length)
        return preprocessor(item, truncation=True, max_length=most, return_tensors="pt")
    if kind == IMAGE:
        return preprocessor(_read_image(item.path), return_tensors="pt")
    rate = preprocessor.sampling_rate
    samples = read_sound(item.path, rate)[: LONGEST_SOUND * rate]
    return preprocessor(samples, sampling_rate=rate, padding="longest", return_tensors="pt")


def _embeddings(network: Any, inputs: list[Any], chosen: slice) -> Any:
    """Items go through alone: padded to the length of a neighbour, they would differ in the last digits."""
    encoder, means = network.get_encoder() if network.config.is_encoder_decoder else network, []
    library("torch").set_num_threads(1)  # this may be a new thread
    for one in inputs[chosen]:
        is_whisper = network.config.model_type == "whisper"
        hidden = (_whisper(encoder, one["input_features"]) if is_whisper else encoder(**one)[0])[0].numpy()
        means.append(hidden.mean(axis=(1, 2) if hidden.ndim == 3 else 0))  # over pixels, or over positions
    return np.array(means) / np.linalg.norm(means, axis=1, keepdims=True)


def _whisper(encoder: Any, spectrum: Any) -> Any:
    """Whisper's layers on the recording alone. Its own `forward` insists on padding that to 30 seconds."""
    gelu = library("torch").nn.functional.gelu
    hidden = gelu(encoder.conv2(gelu(encoder.conv1(spectrum)))).transpose(1, 2)
    hidden = hidden + encoder.embed_positions.weight[: hidden.shape[1]]
    for layer in encoder.layers:
        hidden = layer(hidden, None)
    return encoder.layer_norm(hidden)


def _read_image(path: Path) -> Any:
    """An image upright, and on white where it is transparent."""
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=IMAGE_FORMATS) as file:
            if max(file.size) > MOST_ELONGATED * min(file.size):
                raise ValueError(f"it is over {MOST_ELONGATED} times as long as it is wide")
            image = ImageOps.exif_transpose(file)
            image = image.point(lambda level: level / 257) if image.mode.startswith("I;16") else image
            white = Image.new("RGBA", image.size, "white")
            return Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"this cannot be read as an image ({error})", "Remove it.", file=path) from error
