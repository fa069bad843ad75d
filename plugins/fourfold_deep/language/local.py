"""A language model that runs on this computer."""

from collections.abc import Sequence

from fourfold import InputError
from fourfold_deep.hub import ModelFiles, load_network, load_preprocessor
from fourfold_deep.language.prompt import Chat
from fourfold_deep.libraries import repeatable


def likeliest_reply(model: ModelFiles, chat: Chat, replies: Sequence[str]) -> str:
    """Which of the replies the model would give. Wherever they differ, its likeliest next token decides."""
    network = load_network(model, "MODEL_FOR_CAUSAL_LM_MAPPING")
    tokenizer = load_preprocessor(model, "AutoTokenizer")
    if not tokenizer.chat_template:
        raise InputError(
            f"the model '{model.name}' has no chat template", "Name one that follows instructions."
        )
    with repeatable() as torch:
        prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_dict=True)[
            "input_ids"
        ]
        if len(prompt) > tokenizer.model_max_length:
            cause = f"a prompt has {len(prompt):,} tokens, and the model reads {tokenizer.model_max_length:,}"
            raise InputError(cause, "Lower hypothesis.shown or hypothesis.characters.")
        left = {
            (*tokenizer.encode(one, add_special_tokens=False), tokenizer.eos_token_id): one for one in replies
        }
        said: list[int] = []
        while len(left) > 1:
            choices = sorted({tokens[len(said)] for tokens in left})
            if len(choices) > 1:
                scores = network(torch.tensor([prompt + said]), logits_to_keep=1, use_cache=False).logits[
                    0, -1
                ]
                choices = [choices[scores[choices].argmax()]]
            left = {tokens: reply for tokens, reply in left.items() if tokens[len(said)] == choices[0]}
            said += choices
    return next(iter(left.values()))
