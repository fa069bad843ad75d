"""Features from a pretrained model, for text, sound, images and tables of them."""
