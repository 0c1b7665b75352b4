package gputest

import (
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// A testTable is the table of commands that a test has asked its devices to use.
type testTable struct {
	*vk.Table
	used bool
}

// testTables maps each test's goroutine to its *testTable. No public config has room
// for a table, so the goroutine that opens a device is what tells parallel tests apart.
var testTables sync.Map

func init() {
	driver.LoadTable = func() (*vk.Table, error) {
		table := currentTable()
		if table == nil {
			return newTable()
		}
		table.used = true
		return table.Table, nil
	}
}

// goroutineID takes it from the first line of a stack trace, such as "goroutine 7 [running]:".
func goroutineID() string {
	trace := make([]byte, 64)
	return strings.Fields(string(trace[:runtime.Stack(trace, false)]))[1]
}

func currentTable() *testTable {
	entry, _ := testTables.Load(goroutineID())
	table, _ := entry.(*testTable)
	return table
}

// newTable returns the real commands, or those that SCORIA_MINIMAL or SCORIA_MOLTENVK ask for.
func newTable() (*vk.Table, error) {
	table, err := vk.Load()
	if err != nil {
		return nil, err
	}
	applyMinimalSetting(table)
	applyMoltenVKSetting(table)
	return table, nil
}

// Vulkan returns the commands of the devices that the test opens from now on, by any means, on its own goroutine.
// Replacing entries affects no other test or subtest. For a device that is already open, use [VulkanOf].
func Vulkan(t testing.TB) *vk.Table {
	t.Helper()
	if table := currentTable(); table != nil {
		return table.Table
	}
	id := goroutineID()
	table := &testTable{Table: Must(newTable())(t)}
	testTables.Store(id, table)
	t.Cleanup(func() {
		testTables.Delete(id)
		if !table.used && !t.Failed() && !t.Skipped() {
			t.Error("the test called Vulkan, and opened no device after that")
		}
	})
	return table.Table
}

// VulkanOf returns an open device's commands.
func VulkanOf(d *gpu.Device) *vk.Table { return (*device.Device)(d).Store().VK }

// OpenEdited is Open with commands replaced for that one device.
func OpenEdited(t testing.TB, edit func(*vk.Table)) *gpu.Device {
	t.Helper()
	shared := Vulkan(t)
	own := *shared
	edit(&own)
	table := currentTable()
	table.Table = &own
	defer func() { table.Table = shared }()
	return Open(t)
}
