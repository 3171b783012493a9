# WebSocket (gorilla and coder)
sinks:
  # Only an accepted connection leads to the caller; writing to a dialled one forwards.
  - {package: &gorilla github.com/gorilla/websocket, kind: response, writers: [Upgrader.Upgrade]}
  - {package: &coder github.com/coder/websocket, kind: response, writers: [Accept]}

flows:
  - {package: *gorilla, funcs: [Conn.WriteMessage, Conn.WriteControl], do: encode, as: text, from: [arg1], to: recv}
  - {package: *gorilla, funcs: [Conn.WritePreparedMessage], do: encode, as: text, to: recv}
  - {package: *gorilla, funcs: [Conn.WriteJSON], do: encode, as: json, to: recv}
  - {package: *gorilla, funcs: [Conn.NextWriter], do: alias, from: [recv]}
  - {package: *gorilla, funcs: [Dialer.Dial*, Conn.Read*, Conn.NextReader], do: clean}
  - {package: *coder, funcs: [Conn.Write], do: encode, as: text, from: [arg2], to: recv}
  - {package: *coder, funcs: [Conn.Close], do: encode, as: text, from: [arg1], to: recv}
  - {package: *coder, funcs: [Conn.Writer], do: alias, from: [recv]}
  - {package: github.com/coder/websocket/wsjson, funcs: [Write], do: encode, as: json, from: [arg2], to: arg1}
