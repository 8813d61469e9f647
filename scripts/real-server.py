"""Downloads a SmolLM2 model and writes it as a GGUF file for llama-server, without PyTorch.

    python real-server.py REPOSITORY OUT.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

repository, out = sys.argv[1:]


def download(name):
    return Path(hf_hub_download(repository, name)).read_bytes()


def tensors(file):
    """A safetensors file is a JSON header, then the data. NumPy has no bfloat16: it is the top half of a float32."""
    start = 8 + int.from_bytes(file[:8], "little")
    for name, tensor in json.loads(file[8:start]).items():
        if name != "__metadata__":
            assert tensor["dtype"] == "BF16", f"{name} is {tensor['dtype']}, and only BF16 is read"
            begin, end = tensor["data_offsets"]
            halves = np.frombuffer(file[start + begin : start + end], "<u2")
            yield name, (halves.astype("<u4") << 16).view("<f4").reshape(tensor["shape"])


config = json.loads(download("config.json"))
tokenizer = json.loads(download("tokenizer.json"))
head_size = config["hidden_size"] // config["num_attention_heads"]

writer = gguf.GGUFWriter(out, "llama")
writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_rope_dimension_count(head_size)
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(json.loads(download("tokenizer_config.json"))["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, weight in tensors(download("model.safetensors")):
    if "q_proj" in name or "k_proj" in name:
        # RoPE pairs dimension i with i + half in Transformers, and with its neighbour in llama.cpp.
        weight = weight.reshape(-1, 2, head_size // 2, config["hidden_size"]).swapaxes(1, 2).reshape(weight.shape)
    kind = gguf.GGMLQuantizationType.Q8_0 if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(weight, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
