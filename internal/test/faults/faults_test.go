// Package faults_test holds the engine to failing drivers, to devices unlike those at hand, and to long runs.
package faults_test

import (
	"os"
	"reflect"
	"testing"

	"github.com/scoria/scoria/engine"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// long asks for the full form of the sweeps and soaks.
var long = os.Getenv("SCORIA_LONG") == "1"

func rounds(short, full int) int {
	if long {
		return full
	}
	return short
}

// setEnvironment has Apps validate, and keep to themselves.
func setEnvironment(t *testing.T) {
	t.Setenv("SCORIA_VALIDATE", "1")
	t.Setenv("SCORIA_CACHE", "off")
	t.Setenv("SCORIA_SOURCE", "off")
	t.Setenv("SCORIA_TOP", "0")
}

const side = 64

func openApp(t *testing.T, config engine.Config) *engine.App {
	setEnvironment(t)
	config.Title, config.Width, config.Height = "under test", side, side
	app := Must(engine.New(config))(t)
	t.Cleanup(func() {
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	})
	return app
}

// oneFrame runs a frame and waits for it.
func oneFrame(app *engine.App, draw func(*engine.Frame)) error {
	return app.Run(func(f *engine.Frame) error {
		draw(f)
		return engine.Quit
	})
}

// A call is a command of the binding with its arguments.
type call struct {
	command reflect.Value
	args    []reflect.Value
}

func (c call) make() []reflect.Value { return c.command.Call(c.args) }

// intercept puts a function in the way of a command of any signature, until the test ends.
func intercept(t *testing.T, variable reflect.Value, instead func(call) []reflect.Value) {
	command := reflect.ValueOf(variable.Interface())
	variable.Set(reflect.MakeFunc(variable.Type(), func(args []reflect.Value) []reflect.Value { return instead(call{command, args}) }))
	t.Cleanup(func() { variable.Set(command) })
}

func variable[F any](command *F) reflect.Value { return reflect.ValueOf(command).Elem() }
