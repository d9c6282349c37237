<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rollbook">
    <comment>Rollbook character</comment>
    <sub-class-of type="application/json"/>
    <icon name="rollbook"/>
    <glob pattern="*.rollbook"/>
  </mime-type>
</mime-info>
