<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sandtable+json">
    <comment>Sandtable encounter, rulebook or replay</comment>
    <sub-class-of type="application/json"/>
    <icon name="sandtable"/>
    <glob pattern="*.replay.json"/>
    <glob pattern="*.fight.json"/>
    <!-- Lighter than JSON's own pattern, so that any other .json file stays JSON. -->
    <glob pattern="*.json" weight="10"/>
    <!-- Above JSON Schema's rule, which takes any file with a $schema key. -->
    <magic priority="90">
      <match type="string" offset="0:1024" value='"format": "sandtable-encounter"'/>
      <match type="string" offset="0:1024" value='"format":"sandtable-encounter"'/>
      <match type="string" offset="0:1024" value='"format": "sandtable-rulebook"'/>
      <match type="string" offset="0:1024" value='"format":"sandtable-rulebook"'/>
      <match type="string" offset="0:1024" value='"format": "sandtable-replay"'/>
      <match type="string" offset="0:1024" value='"format":"sandtable-replay"'/>
    </magic>
  </mime-type>
</mime-info>
