<?xml version="1.0" encoding="UTF-8"?>
<!-- Asks of its server what the GSA 7's default stylesheet does: XSLT 2.0, both includes, and the scripts and images. -->
<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="customer-onebox.xsl"/>
  <xsl:include href="expertsearch.xsl"/>
  <xsl:output method="html"/>

  <xsl:variable name="query" select="/GSP/PARAM[@name = 'q']/@original_value"/>
  <xsl:variable name="terms" select="tokenize(/GSP/PARAM[@name = 'dnavs']/@original_value, '\+')"/>
  <xsl:variable name="words" select="string-join(tokenize($query, '\+')[not(. = $terms)], '+')"/>
  <xsl:variable name="root" select="string(/GSP/PARAM[@name = 'emsingleres']/@value)"/>

  <xsl:template match="/GSP">
    <html>
      <head>
        <title><xsl:value-of select="if (Q = '') then 'Search' else upper-case(Q)"/></title>
        <style>.dn-hidden { display: none } .ss-gac-b { background: silver }</style>
        <xsl:call-template name="include_expert_search_css">
          <xsl:with-param name="doc_dir" select="'ltr'"/>
          <xsl:with-param name="src_prefix" select="$root"/>
        </xsl:call-template>
        <script>
          var page_query = "<xsl:value-of select="$query"/>";
          var page_start = "<xsl:value-of select="PARAM[@name = 'start']/@value"/>";
          var page_site = "<xsl:value-of select="PARAM[@name = 'site']/@value"/>";
          var ss_form_element = "finder", ss_popup_element = "offers", ss_wait_millisec = 0;
        </script>
        <xsl:for-each select="'common', 'xmlhttp', 'uri', 'cluster', 'ss', 'ss', 'dyn_nav_compiled'">
          <script type="text/javascript" src="{$root}/{.}.js"/>
        </xsl:for-each>
      </head>
      <body onload="cs_loadClusters('', cs_drawClusters); ss_sf();">
        <img src="images/Title_Left.png" alt=""/>
        <form id="finder" action="search">
          <input name="q" value="{Q}" onkeyup="ss_handleKey(event)"/>
          <table id="offers" style="visibility: hidden"/>
          <input type="hidden" name="proxystylesheet" value="seven"/>
          <input type="hidden" name="site" value="default_collection"/>
        </form>
        <form action="search">
          <input name="as_q"/>
          <input type="hidden" name="proxystylesheet" value="seven"/>
        </form>
        <script>sgst("as_q");</script>
        <div id="clustering">Clusters</div>
        <xsl:call-template name="departments"/>
        <xsl:for-each select="RES/R">
          <p>
            <a ctype="c" rank="{position()}" href="{U}"><xsl:value-of select="T" disable-output-escaping="yes"/></a>
          </p>
        </xsl:for-each>
        <img src="/nav_page.gif" alt=""/>
        <img src="/images/gsa_next.png" alt=""/>
        <xsl:call-template name="experts"/>
        <script src="/clicklog_compiled.js"/>
        <script>dynNavMgr.init();</script>
      </body>
    </html>
  </xsl:template>

  <xsl:template name="departments">
    <ul id="attr_1">
      <li id="attr_1_more_less">
        <a id="more_attr_1" href="#" onclick="dynNavMgr.displayMore('attr_1', true); return false;">More</a>
        <a id="less_attr_1" href="#" class="dn-hidden" onclick="dynNavMgr.displayMore('attr_1', false); return false;">Less</a>
      </li>
    </ul>
    <label id="attr_1_escaped" class="dn-hidden">dept</label>
    <script>
      var dynNavMgr = new gsa.search.DynNavManager("<xsl:value-of select="$terms" separator="+"/>",
          "<xsl:value-of select="$query"/>", "<xsl:value-of select="$words"/>", "proxystylesheet=seven", 0);
      <xsl:for-each select="$terms">dynNavMgr.addSelectedAttr("<xsl:value-of select="."/>");</xsl:for-each>
      dynNavMgr.addAttrValues("attr_1", [["R&amp;D Zürich", 1], ["Sales", 1]]);
    </script>
  </xsl:template>

  <xsl:template name="experts">
    <div id="experts">
      <xsl:if test="'1' = ($is_expert_search_configured, $show_expert_search_widget_view,
          $show_expert_search_widget_view_results, $show_expert_search_expanded_results)">Experts</xsl:if>
      <xsl:call-template name="include_expert_search_history_input"/>
      <xsl:call-template name="include_expert_search_js">
        <xsl:with-param name="src_prefix"/>
      </xsl:call-template>
      <xsl:call-template name="include_expert_search_js_init">
        <xsl:with-param name="dom_container"/>
        <xsl:with-param name="script_import"/>
      </xsl:call-template>
      <xsl:call-template name="back_to_widget_view_frontend_link">
        <xsl:with-param name="src_prefix"/>
        <xsl:with-param name="msg_back_to_main_results_action"/>
      </xsl:call-template>
      <xsl:call-template name="render_expert_search_results">
        <xsl:with-param name="src_prefix"/>
        <xsl:with-param name="is_noscript_mode"/>
        <xsl:with-param name="current_search_query_args"/>
        <xsl:with-param name="msg_expert_search_no_experts_found"/>
        <xsl:with-param name="msg_expert_search_switch_to_expanded_mode"/>
        <xsl:with-param name="msg_results_page_number_prefix"/>
        <xsl:with-param name="msg_go_to_previous_page"/>
        <xsl:with-param name="msg_go_to_next_page"/>
        <xsl:with-param name="msg_previous_page_action"/>
        <xsl:with-param name="msg_next_page_action"/>
      </xsl:call-template>
    </div>
  </xsl:template>
</xsl:stylesheet>
