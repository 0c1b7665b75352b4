package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
)

func mips(args []string) (err error) {
	dir, paths, err := parseOutput(args)
	if err != nil {
		return err
	}
	if dir == "" || len(paths) != 1 {
		return usageError("mips takes -o DIR and one image")
	}
	source, err := os.Stat(paths[0])
	if err != nil {
		return err
	}
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := d.Close(); err == nil {
			err = closeErr
		}
	}()
	texture, err := compute.LoadTexture(d, os.DirFS(filepath.Dir(paths[0])), filepath.Base(paths[0]), compute.TextureConfig{})
	if err != nil {
		return err
	}
	if format := texture.Format(); format != gpu.SRGB8 && format != gpu.RGBA8 || texture.Layers() > 1 || texture.Depth() > 1 {
		return errors.New("the texture is compressed, or is not one picture of 8-bit RGBA; extract its levels with `ktx extract`")
	}
	outputs := make([]string, texture.Mips())
	for level := range outputs {
		outputs[level] = filepath.Join(dir, fmt.Sprintf("%d.png", level))
		if existing, err := os.Stat(outputs[level]); err == nil && os.SameFile(existing, source) {
			return fmt.Errorf("level %d would overwrite the image itself; choose another folder", level)
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for level, path := range outputs {
		if err := saveLevel(d, texture.Mip(level), path); err != nil {
			return err
		}
	}
	return nil
}

func saveLevel(d *gpu.Device, level gpu.Image, path string) error {
	picture, err := gpu.ReadImage(d, level)
	if err != nil {
		return err
	}
	return engine.SavePNG(path, picture)
}
