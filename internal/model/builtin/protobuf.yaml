# Protocol Buffers
flows:
  - {package: &proto google.golang.org/protobuf/proto, funcs: [Marshal, MarshalOptions.Marshal], do: encode, as: fields}
  - {package: *proto, funcs: [MarshalOptions.MarshalAppend], do: encode, as: fields}
  - {package: *proto, funcs: [Unmarshal, UnmarshalOptions.Unmarshal], do: decode, from: [arg0], to: arg1}
  - {package: *proto, funcs: [Clone, CloneOf], do: clone}
  - {package: *proto, funcs: [Merge], do: clone, from: [arg1], to: arg0}
  - {package: &json google.golang.org/protobuf/encoding/protojson, funcs: &write [Marshal, Format, MarshalOptions.Marshal*, MarshalOptions.Format], do: encode, as: fields}
  - {package: *json, funcs: &read [Unmarshal, UnmarshalOptions.Unmarshal], do: decode, from: [arg0], to: arg1}
  - {package: &text google.golang.org/protobuf/encoding/prototext, funcs: *write, do: encode, as: fields}
  - {package: *text, funcs: *read, do: decode, from: [arg0], to: arg1}
  - {package: &any google.golang.org/protobuf/types/known/anypb, funcs: [New], do: encode, as: fields, to: result.Value}
  - {package: *any, funcs: [Any.UnmarshalTo], do: decode, from: [recv.Value], to: arg0}
  # A Value stands for what it holds, so that keys still decide inside a Struct.
  - {package: &struct google.golang.org/protobuf/types/known/structpb, funcs: [NewStruct], do: clone, to: result.Fields}
  - {package: *struct, funcs: [Struct.AsMap], do: clone, from: [recv.Fields]}
  - {package: *struct, funcs: [NewList], do: clone, to: result.Values}
  - {package: *struct, funcs: [ListValue.AsSlice], do: clone, from: [recv.Values]}
  - {package: *struct, funcs: [NewValue, NewStringValue], do: clone}
  - {package: *struct, funcs: [NewStructValue], do: clone, from: [arg0.Fields]}
  - {package: *struct, funcs: [NewListValue], do: clone, from: [arg0.Values]}
  - {package: *struct, funcs: [Value.AsInterface, Value.GetStringValue], do: clone, from: [recv]}
  - {package: *struct, funcs: [Value.GetStructValue], do: clone, from: [recv], to: result.Fields}
  - {package: *struct, funcs: [Value.GetListValue], do: clone, from: [recv], to: result.Values}
  - {package: *struct, funcs: ["*.String", "*.MarshalJSON"], do: encode, as: fields, from: [recv]}
  - {package: &old github.com/golang/protobuf/proto, funcs: [Marshal, MarshalTextString, CompactTextString], do: encode, as: fields}
  - {package: *old, funcs: [Unmarshal], do: decode, from: [arg0], to: arg1}
