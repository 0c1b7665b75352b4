package driver

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/internal/vk"
)

// maxCacheSize is where a cache is discarded; every reloaded shader adds to it.
const maxCacheSize = 64 << 20

// A PipelineCache keeps the driver's compiled pipelines between runs. Drivers trust the
// data, so the file is a SHA-256 of the driver's identity and the data, and then the data.
// A file whose checksum is wrong is ignored.
type PipelineCache struct {
	Handle vk.PipelineCache

	// Dir is the folder of all caches, or "". Identity tells devices and versions of their drivers apart.
	Dir, Identity string

	path           string
	loadedChecksum []byte
}

func (c *PipelineCache) checksum(data []byte) []byte {
	sum := sha256.Sum256(append([]byte(c.Identity), data...))
	return sum[:]
}

func (c *PipelineCache) open(d *Device, dir string) (err error) {
	var a vk.Arena
	defer a.Free()
	info := vk.New(&a, vk.PipelineCacheCreateInfo{})
	c.Dir = dir
	c.Identity = fmt.Sprint(d.VendorID, d.DeviceID, d.DriverVersion, d.PipelineCacheUUID)
	if dir != "" {
		c.path = filepath.Join(dir, fmt.Sprintf("%s-%x-%x.pipelines", filepath.Base(os.Args[0]), d.VendorID, d.DeviceID))
		file, _ := os.ReadFile(c.path)
		if n := sha256.Size; len(file) > n && len(file) < maxCacheSize && bytes.Equal(file[:n], c.checksum(file[n:])) {
			c.loadedChecksum = bytes.Clone(file[:n])
			info.InitialDataSize, info.PInitialData = uintptr(len(file)-n), unsafe.Pointer(vk.Slice(&a, file[n:]...))
		}
	}
	c.Handle, err = vk.Create("opening the pipeline cache", func(out *vk.PipelineCache) vk.Result {
		r := d.VK.CreatePipelineCache(d.Handle, info, out)
		if r == vk.Success || c.loadedChecksum == nil {
			return r
		}
		// Some drivers refuse data that they are meant to ignore, and would then do so at every start.
		c.loadedChecksum = nil
		info.InitialDataSize, info.PInitialData = 0, nil
		return d.VK.CreatePipelineCache(d.Handle, info, out)
	})
	return err
}

func (c *PipelineCache) close(d *Device) {
	if c.Handle == 0 {
		return
	}
	if err := c.save(d); err != nil {
		slog.Debug(termtext.Line("the pipeline cache was not saved: " + err.Error()))
	}
	d.VK.DestroyPipelineCache(d.Handle, c.Handle)
}

func (c *PipelineCache) save(d *Device) error {
	var size uintptr
	if c.path == "" || d.VK.GetPipelineCacheData(d.Handle, c.Handle, &size, nil) != vk.Success || size == 0 {
		return nil
	}
	data := make([]byte, size)
	if err := d.VK.GetPipelineCacheData(d.Handle, c.Handle, &size, unsafe.Pointer(&data[0])).Err("reading it"); err != nil {
		return err
	}
	sum := c.checksum(data[:size])
	if bytes.Equal(sum, c.loadedChecksum) {
		return nil
	}
	return SaveCacheFile(c.path, append(sum, data[:size]...))
}

// SaveCacheFile writes a file by renaming, so that another process reads the old one or the new, never half of one.
// Unlike atomicfile.Write it does not wait for the disk: a cache that a power cut damages is rebuilt.
func SaveCacheFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "saving")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
