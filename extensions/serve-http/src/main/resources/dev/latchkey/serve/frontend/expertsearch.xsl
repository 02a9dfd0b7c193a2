<?xml version="1.0" encoding="UTF-8"?>
<!--
  Tells a GSA 7 stylesheet that expert search is off. It has the names that those stylesheets use and no others, which could clash.
  XSLT 2.0 refuses a call with a parameter that the template does not declare.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:variable name="is_expert_search_configured" select="'0'"/>
  <xsl:variable name="show_expert_search_expanded_results" select="'0'"/>
  <xsl:variable name="show_expert_search_widget_view" select="'0'"/>
  <xsl:variable name="show_expert_search_widget_view_results" select="'0'"/>

  <xsl:template name="back_to_widget_view_frontend_link">
    <xsl:param name="msg_back_to_main_results_action"/>
    <xsl:param name="src_prefix"/>
  </xsl:template>

  <xsl:template name="include_expert_search_css">
    <xsl:param name="doc_dir"/>
    <xsl:param name="src_prefix"/>
  </xsl:template>

  <xsl:template name="include_expert_search_history_input"/>

  <xsl:template name="include_expert_search_js">
    <xsl:param name="src_prefix"/>
  </xsl:template>

  <xsl:template name="include_expert_search_js_init">
    <xsl:param name="dom_container"/>
    <xsl:param name="script_import"/>
  </xsl:template>

  <xsl:template name="render_expert_search_results">
    <xsl:param name="current_search_query_args"/>
    <xsl:param name="is_noscript_mode"/>
    <xsl:param name="msg_expert_search_no_experts_found"/>
    <xsl:param name="msg_expert_search_switch_to_expanded_mode"/>
    <xsl:param name="msg_go_to_next_page"/>
    <xsl:param name="msg_go_to_previous_page"/>
    <xsl:param name="msg_next_page_action"/>
    <xsl:param name="msg_previous_page_action"/>
    <xsl:param name="msg_results_page_number_prefix"/>
    <xsl:param name="src_prefix"/>
  </xsl:template>
</xsl:stylesheet>
