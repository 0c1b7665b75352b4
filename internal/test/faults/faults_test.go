// Package faults_test tests the engine with injected driver faults, with emulated devices unlike those at hand, and over long runs.
package faults_test

import (
	"log"
	"os"
	"reflect"
	"testing"

	"github.com/scoria/scoria/engine"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func rounds(short, exhaustive int) int {
	if Long() {
		return exhaustive
	}
	return short
}

// TestMain has every device validate, and keeps Apps from the user's files. Parallel tests could not set that for themselves.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"SCORIA_VALIDATE": "1", "SCORIA_CACHE": "off", "SCORIA_SOURCE": "off", "SCORIA_TOP": "0"} {
		if err := os.Setenv(name, value); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(m.Run())
}

const side = 64

func openApp(t *testing.T, config engine.Config) *engine.App {
	config.Title = "under test"
	config.Width, config.Height = side, side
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

// intercept wraps a command of any signature, until the test ends.
func intercept(t *testing.T, variable reflect.Value, instead func(call) []reflect.Value) {
	command := reflect.ValueOf(variable.Interface())
	variable.Set(reflect.MakeFunc(variable.Type(), func(args []reflect.Value) []reflect.Value { return instead(call{command: command, args: args}) }))
	t.Cleanup(func() { variable.Set(command) })
}

func variable[F any](command *F) reflect.Value { return reflect.ValueOf(command).Elem() }
