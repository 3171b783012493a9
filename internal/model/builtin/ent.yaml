# ent
sinks:
  # The generated client is the project's own code. It hands every field to one of these.
  - {package: entgo.io/ent/dialect/sql/sqlgraph, kind: db, funcs: ["*Spec.SetField", UpdateSpec.AddField], as: json}
  - {package: &sql entgo.io/ent/dialect/sql, kind: db, funcs: [InsertBuilder.Set, InsertBuilder.Values, Update*.Set], as: json}
  - {package: *sql, kind: db, funcs: [Conn.Exec, Conn.Query], query: arg1, args: [arg1, arg2]}
  - {package: entgo.io/ent/dialect, kind: db, funcs: [ExecQuerier.*], query: arg1, args: [arg1, arg2]}
  - {package: *sql, kind: db, funcs: [FieldEQ, FieldIn, EQ, In], strict: true}
