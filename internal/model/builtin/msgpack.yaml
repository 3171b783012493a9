# MessagePack
flows:
  - {package: &pack github.com/vmihailenco/msgpack, funcs: [Marshal], do: encode, as: fields}
  - {package: *pack, funcs: [Unmarshal], do: decode, from: [arg0], to: arg1}
  - {package: *pack, funcs: [NewEncoder, NewDecoder], do: alias}
  - {package: *pack, funcs: [Encoder.Encode], do: encode, as: fields, to: recv}
  - {package: *pack, funcs: [Decoder.Decode], do: decode, from: [recv], to: arg0}
