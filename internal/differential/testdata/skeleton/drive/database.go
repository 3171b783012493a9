package main

import (
	"context"
	"database/sql/driver"
	"fmt"
	"io"
	"strings"
)

// A database prints what a real one would keep: all but a SELECT. It is its own
// connector, driver, connection and transaction.
type database struct{ kept io.Writer }

func (d database) Connect(context.Context) (driver.Conn, error) { return d, nil }
func (d database) Open(string) (driver.Conn, error)             { return d, nil }
func (d database) Driver() driver.Driver                        { return d }
func (d database) Begin() (driver.Tx, error)                    { return d, nil }
func (d database) Prepare(text string) (driver.Stmt, error)     { return statement{d.kept, text}, nil }
func (database) Commit() error                                  { return nil }
func (database) Rollback() error                                { return nil }
func (database) Close() error                                   { return nil }

type statement struct {
	kept io.Writer
	text string
}

func (statement) Close() error  { return nil }
func (statement) NumInput() int { return -1 }

func (s statement) Exec(args []driver.Value) (driver.Result, error) {
	if strings.HasPrefix(s.text, "SELECT") {
		return driver.RowsAffected(0), nil
	}
	_, err := fmt.Fprintf(s.kept, "%s %s\n", s.text, args)
	return driver.RowsAffected(1), err
}

func (s statement) Query(args []driver.Value) (driver.Rows, error) {
	_, err := s.Exec(args)
	return noRows{}, err
}

type noRows struct{}

func (noRows) Columns() []string         { return []string{"id"} }
func (noRows) Close() error              { return nil }
func (noRows) Next([]driver.Value) error { return io.EOF }
