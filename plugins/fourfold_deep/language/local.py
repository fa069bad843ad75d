"""A language model that runs on this computer."""

from collections.abc import Sequence
from typing import Any

from fourfold import InputError, in_threads
from fourfold_deep.hub import ModelFiles, load_network, load_preprocessor
from fourfold_deep.language.prompt import Chat
from fourfold_deep.libraries import library, repeatable


def likeliest_replies(model: ModelFiles, chats: Sequence[Chat], replies: Sequence[str]) -> list[str]:
    """Which of the replies the model would give in each chat. Each chat has a thread of its own."""
    tokenizer = load_preprocessor(model, "AutoTokenizer")
    if not tokenizer.chat_template:
        raise InputError(
            f"the model '{model.name}' has no chat template", "Name one that follows instructions."
        )
    prompts = tokenizer.apply_chat_template(chats, add_generation_prompt=True, return_dict=True)["input_ids"]
    if (longest := max(map(len, prompts))) > tokenizer.model_max_length:
        cause = f"a prompt has {longest:,} tokens, and the model reads {tokenizer.model_max_length:,}"
        raise InputError(cause, "Lower hypothesis.shown or hypothesis.characters.")
    spelt = {
        (*tokenizer.encode(one, add_special_tokens=False), tokenizer.eos_token_id): one for one in replies
    }
    network = load_network(model, "MODEL_FOR_CAUSAL_LM_MAPPING")
    with repeatable():
        return in_threads(lambda one: _likeliest(network, prompts[one.start], spelt), len(chats), len(chats))


def _likeliest(network: Any, prompt: list[int], left: dict[tuple[int, ...], str]) -> str:
    """Wherever the replies that are left differ, the model's likeliest next token decides among them."""
    torch, said = library("torch"), list[int]()
    torch.set_num_threads(1)  # this may be a new thread
    while len(left) > 1:
        choices = sorted({tokens[len(said)] for tokens in left})
        if len(choices) > 1:
            scores = network(torch.tensor([prompt + said]), logits_to_keep=1, use_cache=False).logits[0, -1]
            choices = [choices[scores[choices].argmax()]]
        left = {tokens: reply for tokens, reply in left.items() if tokens[len(said)] == choices[0]}
        said += choices
    return next(iter(left.values()))
