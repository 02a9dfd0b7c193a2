<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE gsafeed PUBLIC "-//Google//DTD GSA Feeds//EN" "">
<gsafeed>
<header><datasource>wiki</datasource><feedtype>full</feedtype></header>
<group action="add">
<acl url="http://a/" inheritance-type="child-overrides"><principal scope="group" access="permit">hr</principal></acl>
<record url="http://a/1" displayurl="http://b/1" mimetype="text/html" last-modified="Tue, 6 Nov 2007 12:45:26 GMT">
<acl inherit-from="http://a/"><principal scope="user" access="deny" namespace="n">corp\pat</principal></acl>
<metadata><meta name="google:title" content="A &amp; B"/><meta encoding="base64binary" name="YQ==" content="Yg=="/></metadata>
<content><![CDATA[<p>text]]></content>
</record>
<record url="http://a/2" mimetype="text/plain"><content encoding="base64compressed">eJxLBAAAYgBi</content></record>
<record url="http://a/3" action="delete"/>
</group>
</gsafeed>
