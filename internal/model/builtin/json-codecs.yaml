# json-iterator and goccy/go-json
flows:
  - {package: &iter github.com/json-iterator/go, funcs: [Marshal*, API.Marshal*], do: encode, as: json, from: [arg0]}
  - {package: *iter, funcs: [Unmarshal*, API.Unmarshal*], do: decode, from: [arg0], to: arg1}
  - {package: *iter, funcs: [NewEncoder, NewDecoder, API.NewEncoder, API.NewDecoder], do: alias}
  - {package: *iter, funcs: [Encoder.Encode], do: encode, as: json, to: recv}
  - {package: *iter, funcs: [Decoder.Decode], do: decode, from: [recv], to: arg0}
  - {package: &goccy github.com/goccy/go-json, funcs: [Marshal, MarshalIndent*, MarshalNoEscape, MarshalWithOption], do: encode, as: json, from: [arg0]}
  - {package: *goccy, funcs: [Unmarshal, UnmarshalNoEscape, UnmarshalWithOption], do: decode, from: [arg0], to: arg1}
  - {package: *goccy, funcs: [NewEncoder, NewDecoder], do: alias}
  - {package: *goccy, funcs: [Encoder.Encode], do: encode, as: json, to: recv}
  - {package: *goccy, funcs: [Decoder.Decode], do: decode, from: [recv], to: arg0}
