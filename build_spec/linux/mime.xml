<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-discern-project">
    <comment>Discern project</comment>
    <comment xml:lang="zh_CN">Discern 项目</comment>
    <sub-class-of type="application/zip"/>
    <icon name="discern"/>
    <glob pattern="*.discern"/>
  </mime-type>
  <mime-type type="application/x-discern-model">
    <comment>Discern model</comment>
    <comment xml:lang="zh_CN">Discern 模型</comment>
    <sub-class-of type="application/zip"/>
    <icon name="discern"/>
    <glob pattern="*.dmodel"/>
  </mime-type>
</mime-info>
