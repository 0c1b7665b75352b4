// Package device is what stands behind a gpu.Device: the driver, its resources and its queue.
package device

import (
	"cmp"
	"errors"
	"sync"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A Device has no exported fields, since gpu.Device is defined as it and would show them.
type Device struct {
	store *resource.Store
	queue *command.Queue
	close sync.Once
	// shared is used only in the root.
	shared *sharedValues
	// scope is nil for the device itself.
	scope *scope
	// monitor is nil unless it has been asked to publish.
	monitor *monitor
}

// Open opens a device.
func Open(config driver.Config) (*Device, error) {
	opened, err := driver.Open(config)
	if err != nil {
		return nil, err
	}
	store := resource.NewStore(opened)
	queue, err := command.NewQueue(store)
	if err != nil {
		opened.Destroy()
		return nil, err
	}
	return &Device{store: store, queue: queue, shared: new(sharedValues)}, nil
}

// Store returns the device's resources.
func (d *Device) Store() *resource.Store { return d.store }

// Queue returns the device's queue.
func (d *Device) Queue() *command.Queue { return d.queue }

// Close waits for the device and destroys it with all that is left on it. A scope closes only what it has.
func (d *Device) Close() (err error) {
	if d.scope != nil {
		d.scope.close()
		return nil
	}
	d.close.Do(func() {
		d.StopPublishing()
		d.store.Shutdown()
		err = d.store.RetryOnOOM("waiting for the device", func() vk.Result { return d.store.VK.DeviceWaitIdle(d.store.Handle) })
		panics := d.queue.Destroy()
		d.store.DestroyAll()
		d.store.Destroy()
		err = errors.Join(cmp.Or(err, d.store.Lost()), d.store.ValidationError(), panics)
	})
	return err
}
