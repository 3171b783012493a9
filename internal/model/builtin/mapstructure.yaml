# mapstructure
flows:
  - {package: github.com/go-viper/mapstructure, funcs: [Decode, DecodeMetadata, WeakDecode*], do: decode, from: [arg0], to: arg1}
