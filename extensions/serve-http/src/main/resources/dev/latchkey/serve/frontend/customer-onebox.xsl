<?xml version="1.0" encoding="UTF-8"?>
<!-- An appliance wrote the templates of its OneBox modules here. Latchkey's replies have no OneBox, so there is nothing to match. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"/>
