"""The templates that are used unless a scenario gives its own."""

BIAS = "bias"
TAGGING = [
    BIAS, "word[0]", "form[0]", "shape[0] usual[0]", "prefix1[0]", "prefix2[0]", "prefix3[0]", "prefix4[0]",
    "suffix1[0]", "suffix2[0]", "suffix3[0]", "suffix4[0]", "suffix5[0]",
    "word[-2]", "word[-1]", "word[1]", "word[2]", "suffix3[-1]", "suffix3[1]",
    "shape[-1] shape[0] shape[1]", "shape[0] shape[1] usual[1]", "usual[1] usual[2]", "usual[0] usual[1]",
    "word[-1] word[0]", "word[0] word[1]", "word[0] usual[1]", "word[0] shape[1]",
    "tag[-2] tag[-1]", "tag[-1] word[0]", "tag[-1] suffix2[0]", "tag[-1] usual[0]", "tag[-1] usual[1]",
    "tag[-1] shape[0]",
]  # fmt: skip

PARSING = [
    BIAS,
    # the words ahead
    "word[0]", "word[1]", "tag[0] tag[1]", "tag[0] tag[1] tag[2]", "word[0] tag[1]", "tag[-1] tag[0]",
    "word[-1] tag[0]", "tag[-1] word[0]", "tag[-2] tag[-1] tag[0]",
    # the top span
    "label[s0]", "label[s0] size[s0]", "label[s0] word[s0]", "label[s0] word[-1]",
    "label[s0] first[s0] last[s0]", "label[s0] word[s0] last[s0]", "label[s0] first[s0] size[s0]",
    "label[s0] last[s0] size[s0]", "label[s0] tag[s0] tag[s0+1]", "label[s0] tag[s0] tag[-1]",
    "label[s0] first[s0] tag[split] last[s0]", "label[s0] first[s0] word[split]",
    "label[s0] first[s0] tag[split-1] last[s0]",
    # the top span, and how the sentence ends
    "label[s0] tag[s0] word[end-1]", "label[s0] first[s0] last[s0] word[end-1]",
    # the top span, and what follows it
    "label[s0] tag[0]", "label[s0] word[0]", "label[s0] tag[0] tag[1]", "label[s0] word[0] tag[1]",
    "label[s0] tag[0] word[1]", "label[s0] first[s0] last[s0] tag[0]", "label[s0] last[s0] tag[0] tag[1]",
    "label[s0] last[s0] word[0]", "label[s0] word[s0] tag[0]", "label[s0] word[-1] tag[0]",
    "label[s0] word[s0] word[0]", "label[s0] word[-1] word[0]", "label[s0] first[s0] word[0]",
    "label[s0] tag[0] tag[1] tag[2]", "label[s0] tag[-1] tag[0] size[s0]",
    # the top span, and what precedes it
    "label[s0] word[s0-1]", "label[s0] tag[s0-1] tag[s0]", "label[s0] tag[s0-2] tag[s0-1] tag[s0]",
    "label[s0] word[s0-1] tag[s0]", "label[s0] tag[s0-1] word[s0]", "label[s0] word[s0-1] word[s0]",
    "label[s0] word[s0-1] tag[0]", "label[s0] tag[s0-1] tag[0]", "label[s0] tag[s0-1] word[0]",
    "label[s0] tag[s0-1] first[s0] last[s0]", "label[s0] tag[s0-1] last[s0] tag[0]",
    # the top two spans
    "label[s1] label[s0]", "label[s1] label[s0] tag[0]", "label[s1] label[s0] word[0]",
    "label[s1] label[s0] word[s0]", "label[s1] label[s0] word[s1]", "label[s1] label[s0] first[s0] last[s0]",
    "label[s1] first[s1] last[s1] label[s0]", "label[s1] first[s1] label[s0] tag[0]",
    "label[s1] last[s1] label[s0] tag[0]", "label[s1] last[s1] label[s0] first[s0]",
    "label[s1] first[s1] label[s0] first[s0]", "label[s1] label[s0] tag[0] tag[1]",
    "label[s1] size[s1] label[s0] size[s0]", "word[s1] label[s0] word[0]", "word[s1] label[s0] tag[0]",
    "word[s1] label[s0] word[s0]", "first[s1] label[s0] first[s0] tag[0]",
    "label[s1] label[s0] last[s0] tag[0]", "first[s1] last[s1] label[s0] word[0]",
    # their heads
    "label[s0] word[h0]", "label[s0] word[h0] tag[0]", "label[s0] word[h0] word[0]",
    "label[s0] tag[h0] last[s0] tag[0]", "word[h1] label[s0] word[s0]", "word[h1] label[s1] label[s0]",
    "tag[h1] last[s1] label[s0] tag[h0]", "label[s0] suffix2[-1] word[0]",
    "label[s0] shape[-1] shape[0] tag[0]", "label[s0] shape[s0] shape[s0+1] shape[-1]",
    "label[s0] tag[0] tag[2] tag[3]", "label[s0] tag[s0] tag[0] tag[1]", "label[s0] tag[-2] tag[-1] tag[0]",
    "label[s0] first[s0] word[h0] last[s0]",
    # the top three spans
    "label[s2] label[s1] label[s0]", "label[s2] label[s1] label[s0] tag[0]",
    "last[s2] label[s1] last[s1] label[s0]", "label[s2] last[s2] first[s1] label[s0]",
    "label[s2] first[s1] label[s0] tag[0]", "tag[s1-1] tag[s1] label[s0] tag[0]",
    "word[s1-1] label[s1] label[s0]", "first[s2] first[s1] label[s0] word[0]",
    "label[s2] last[s1] label[s0] tag[0]",
]  # fmt: skip
